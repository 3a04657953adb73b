"""The pages of this package, in the order in which they are tried."""

from app.library.transfer import downloads, preview_page, upload_page

ROUTERS = [upload_page.router, preview_page.router, downloads.router]
