// Answers each line of JSON, a list of {tex, display, spoken}, with a line of results.
import { createInterface } from "node:readline";
import katex from "katex";

// Speech Rule Engine's French, where a French lecturer says otherwise.
const WORDS = [
  [/\bsub\b/g, "indice"],
  [/négatif/g, "moins"],
  [/métrique de/g, "norme de"],
  [/flèche d'un taquet droite/g, "donne"],
  [/à la puissance T sans empattement/g, "transposé"],
  [/à la puissance opérateur astérisque/g, "étoile"],
];

let engine;
async function speak(html) {
  if (!engine) {
    engine = (await import("speech-rule-engine")).default;
    await engine.setupEngine({ locale: "fr", domain: "clearspeak", modality: "speech" });
    await engine.engineReady();
  }
  const [mathml] = html.match(/<math.*<\/math>/s);
  return WORDS.reduce((text, [said, better]) => text.replace(said, better), engine.toSpeech(mathml));
}

async function render({ tex, display, spoken }) {
  try {
    const html = katex.renderToString(tex, { displayMode: display, strict });
    return spoken ? { html, speech: await speak(html) } : { html };
  } catch (error) {
    return { error: error.message };
  }
}

// What KaTeX accepts but LaTeX rejects would only fail later, in the PDF.
function strict(code) {
  return code === "newLineInDisplayMode" ? "ignore" : "error";
}

for await (const line of createInterface({ input: process.stdin })) {
  const results = [];
  for (const formula of JSON.parse(line)) results.push(await render(formula));
  console.log(JSON.stringify(results));
}
