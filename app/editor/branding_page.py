"""Webbplatsen: the site's name, its logo and the line in its foot."""

from typing import Annotated, Self

from fastapi import Form, Response, UploadFile
from pydantic import Field

from app.accounts.guard import admin_router
from app.db.tables.library import SiteBranding
from app.editor.conflicts import FormConflict, SharedForm
from app.editor.images import PictureError, as_icon, as_logo, read_picture
from app.editor.pictures import (
    erase_unused_pictures,
    erased_picture_errors,
    pictures_changed,
    store_picture,
    takes_a_picture,
)
from app.library.faults import too_long
from app.web.branding import stored_branding
from app.web.forms import Line
from app.web.visit import PageVisit, Visit

_LIMITS = {"name": 40, "foot_sv": 80, "foot_en": 80}  # the foot is one line on a game's screen

router = admin_router()


class BrandingForm(SharedForm):
    name: Line = ""
    foot_sv: Line = ""
    foot_en: Line = ""
    picture: Line = ""  # the keys of the logo that the form shows, and of its icon
    icon: Line = ""
    upload: UploadFile | str = Field(default="", exclude=True)
    remove_picture: bool = Field(default=False, exclude=True)

    @classmethod
    def showing(cls, row: SiteBranding) -> Self:
        lines = {f"foot_{language}": line for language, line in row.foot_line.items()}
        return cls.model_validate(row.model_dump() | lines | {"picture": row.logo}).opened()

    def apply_to(self, row: SiteBranding) -> None:
        row.name, row.logo, row.icon = self.name, self.picture, self.icon
        row.foot_line = {"sv": self.foot_sv, "en": self.foot_en}

    def leaves_english_behind(self, stored: Self) -> bool:
        return self.foot_sv != stored.foot_sv and self.foot_en == stored.foot_en != ""


@router.get("/webbplats")
def edit_branding(visit: Visit) -> Response:
    visit.request.app.state.branding.refresh()  # another worker may have just saved it
    with visit.database.read() as session:
        form = BrandingForm.showing(stored_branding(session))
    return _show(visit, form, {})


@router.post("/webbplats")
@takes_a_picture
def save_branding(visit: Visit, form: Annotated[BrandingForm, Form()]) -> Response:
    errors = dict(too_long(form, _LIMITS)) | _take_logo(visit, form)
    if errors:
        return _show(visit, form, errors)
    with visit.database.write() as session:
        row = stored_branding(session)
        stored = BrandingForm.showing(row)
        conflict = form.conflict_with(stored)
        errors = erased_picture_errors(session, form.picture, form.icon)
        if not (conflict or errors):
            form.apply_to(row)
            session.add(row)
            erase_unused_pictures(session, visit.now)
    if conflict:
        return _show(visit, conflict.both, {}, conflict)
    if errors:
        form.picture = form.icon = ""
        return _show(visit, form, errors)
    pictures_changed(visit)
    done = "check_english" if form.leaves_english_behind(stored) else "branding_saved"
    return visit.redirect("edit_branding", done=done)


def _take_logo(visit: PageVisit, form: BrandingForm) -> dict[str, str]:
    """Stores an uploaded logo at once, so that it survives a refused form. Returns its errors."""
    try:
        image = read_picture(form.upload)
    except PictureError as error:
        return {"upload": str(error)}
    if image:
        form.picture = store_picture(visit, as_logo(image))
        form.icon = store_picture(visit, as_icon(image))
    elif form.remove_picture:
        form.picture = form.icon = ""
    return {}


def _show(
    visit: PageVisit,
    form: BrandingForm,
    errors: dict[str, str],
    conflict: FormConflict[BrandingForm] | None = None,
) -> Response:
    status = 409 if conflict else 422 if errors else 200
    return visit.render("editor/branding.html", status, form=form, errors=errors, conflict=conflict)
