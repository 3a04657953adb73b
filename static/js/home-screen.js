// An app on an iPad's home screen has no Back button, and no way back from a download.
(() => {
  "use strict";

  // The file goes to the share sheet. Plain HTTP has none, so there it gets a window of its own.
  async function saveFile(event) {
    const link = navigator.standalone && event.target.closest("a[download]");
    if (!link) return;
    event.preventDefault();
    if (!navigator.share) return window.open(link.href);
    try {
      // iOS refuses to share if the fetch took long. The file is kept, so a second tap shares it at once.
      if (!link.file) {
        const reply = await fetch(link.href);
        const named = /filename="?([^";]+)/.exec(reply.headers.get("Content-Disposition"));
        if (!named) return location.assign(link.href); // a page that says why there is no file
        link.file = new File([await reply.blob()], named[1], { type: reply.headers.get("Content-Type") });
      }
      await navigator.share({ files: [link.file] });
      link.file = null;
    } catch {}
  }

  document.addEventListener("click", saveFile);
  document.addEventListener("click", ({ target }) => target.closest(".go-back") && history.back());
})();
