import { onChange, read, write } from "../../../browser/storage.js";

export function manageTheme() {
  const { dataset } = document.documentElement;
  const button = document.querySelector(".theme-switch");
  const darkSystem = matchMedia("(prefers-color-scheme: dark)");
  const system = () => (darkSystem.matches ? "dark" : "light");
  let unsaved = null;

  function show() {
    const theme = unsaved ?? read("theme") ?? system();
    if (dataset.theme !== theme) dataset.theme = theme;
    button.setAttribute("aria-pressed", theme === "dark");
  }

  button.addEventListener("click", () => {
    const theme = dataset.theme === "dark" ? "light" : "dark";
    // Choosing the system's theme goes back to following the system.
    unsaved = write("theme", theme === system() ? null : theme) ? null : theme;
    show();
  });
  darkSystem.addEventListener("change", show);
  onChange(show);
}
