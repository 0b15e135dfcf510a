/** The address of the site's home folder, whatever sub-path serves it. */
export const siteRoot = new URL(document.documentElement.dataset.content_root, location.href);

/** The element that the address names after its `#`, or null. */
export const linkTarget = () =>
  document.getElementById(location.hash.slice(1)) ?? document.querySelector(":target");
