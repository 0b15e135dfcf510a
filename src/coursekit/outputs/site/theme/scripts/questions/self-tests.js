import { all, element, say } from "../../../browser/dom.js";
import { onChange, read, refusal, write } from "../../../browser/storage.js";
import { markChoices, markNumber } from "./marking.js";

/** Each kind of question gives its fields, its answer as a text to get and set, and a marker. */
function numeric(box, id) {
  const { answer, unit = 0, percent, mistakes } = box.dataset;
  const key = { answer: Number(answer), unit: Number(unit), percent, mistakes: mistakes?.split(" ").map(Number) };
  const input = element("input", {
    id, type: "text", maxlength: 60, autocomplete: "off", autocapitalize: "off", spellcheck: "false",
  });
  const precision = percent ? "en %" : key.unit ? "arrondie" : "exacte";
  return {
    fields: [element("label", { class: "field" }, `Votre réponse (${precision})`, input)],
    get: () => input.value,
    set: (text) => (input.value = text),
    mark: () => markNumber(input.value, key),
  };
}

function multipleChoice(list, id) {
  const items = [...list.children];
  const indices = (test) => [...items.keys()].filter(test);
  const right = indices((index) => items[index].matches(".correct"));
  const inputs = items.map((item, index) => {
    const type = right.length > 1 ? "checkbox" : "radio";
    const input = element("input", { id: `${id}-${index}`, type, name: "choix" });
    item.append(element("label", {}, input, element("div", {}, ...item.childNodes)));
    return input;
  });
  const chosen = () => indices((index) => inputs[index].checked);
  return {
    fields: [],
    get: () => chosen().join(","),
    set: (text) => inputs.forEach((input, index) => (input.checked = text.split(",").includes(`${index}`))),
    mark: () => markChoices(chosen(), right),
  };
}

function addSelfTest(box, list) {
  const key = `answer:${box.dataset.question}`;
  const id = `reponse-${key.split(":").at(-1)}`;
  const question = list ? multipleChoice(list, id) : numeric(box, id);
  const explanation = box.querySelector(":scope > details.answer");
  const feedback = element("div", { class: "feedback", role: "status" });
  const form = element("form", { class: "self-test", autocomplete: "off" });
  box.insertBefore(form, list ?? explanation);
  const button = element("button", { class: "button", id: `${id}-verifier` }, "Vérifier");
  form.append(list ?? "", element("div", { class: "actions" }, ...question.fields, button), feedback);

  function showVerdict() {
    const { text, verdict, mistake } = question.mark();
    say(feedback, text, verdict);
    if (mistake !== undefined) {
      feedback.append(...all(".mistakes > li", explanation)[mistake].cloneNode(true).childNodes);
    }
    return verdict;
  }

  // The verdict is not stored but worked out again, so that it follows a corrected key.
  let shown = null;
  function save(state) {
    const entry = question.get() ? `${state}:${question.get()}` : null;
    const saved = write(key, entry);
    if (saved) shown = entry;
    return saved;
  }
  onChange(() => {
    const entry = read(key);
    if (entry === shown) return;
    shown = entry;
    question.set(entry?.replace(/^\w+:/, "") ?? "");
    if (entry?.startsWith("checked:")) showVerdict();
    else say(feedback, "");
  });

  form.addEventListener("input", () => {
    say(feedback, "");
    save("draft");
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (showVerdict() === "right") explanation.open = true;
    if (!save("checked")) feedback.append(element("p", {}, refusal()));
  });
}

export function addSelfTests() {
  for (const box of all(".box.question")) {
    const list = box.querySelector(":scope > .choices");
    if (list || box.dataset.answer !== undefined) addSelfTest(box, list);
  }
}
