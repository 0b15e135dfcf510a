import { all, element } from "../../../browser/dom.js";
import { announceChange, onChange, read, refusal, write } from "../../../browser/storage.js";
import { lastChapter, resumeAddress } from "../place/bookmark.js";

const now = () => new Date().toISOString();

function addExerciseMarks() {
  for (const exercise of all(".box.exercise[id]")) {
    const name = exercise.querySelector(".box-kind").textContent;
    const input = element("input", {
      type: "checkbox", "data-mark": `exercise:${exercise.id}`, "aria-label": `${name} fait`,
    });
    const label = element("label", { class: "check" }, input, "Fait");
    exercise.append(element("p", { class: "exercise-done" }, label));
  }
}

function saveMark(input) {
  const label = input.parentElement;
  label.nextElementSibling?.remove();
  if (!write(input.dataset.mark, input.checked ? now() : null)) {
    label.after(element("span", { class: "feedback wrong", role: "alert" }, refusal()));
  }
  announceChange();
}

/** Offers the chapter last read or, once it is finished, the next one that is not. */
function offerToResume(slot, chapters) {
  const chapter = lastChapter();
  const last = chapters.find((link) => link.dataset.chapter === chapter);
  const ahead = last ? [...chapters.slice(chapters.indexOf(last)), ...chapters] : [];
  const link = ahead.find((link) => !read(`finished:${link.dataset.chapter}`));
  slot.hidden = !link;
  if (!link) return;
  slot.replaceChildren(
    element(
      "a",
      { href: resumeAddress(link) },
      element("small", {}, link === last ? "Reprendre la lecture " : "Continuer le cours "),
      `${link.dataset.chapter}. ${link.querySelector(".menu-title").textContent}`,
    ),
  );
}

export function trackProgress() {
  if (document.body.dataset.chapter) addExerciseMarks();

  const marks = all("[data-mark]");
  for (const input of marks) input.addEventListener("change", () => saveMark(input));

  const chapters = all(".menu a[data-chapter]");
  const slot = document.querySelector(".resume");
  onChange(() => {
    for (const input of marks) input.checked = Boolean(read(input.dataset.mark));
    for (const link of chapters) {
      const finished = Boolean(read(`finished:${link.dataset.chapter}`));
      link.classList.toggle("finished", finished);
      if (finished) link.title = "Chapitre terminé";
      else link.removeAttribute("title");
    }
    if (slot) offerToResume(slot, chapters);
  });
}
