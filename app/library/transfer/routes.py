"""The admin's pages for import and export."""

from app.library.transfer import downloads, preview_page, upload_page

ROUTERS = [upload_page.router, preview_page.router, downloads.router]
