// The page that the service worker shows in place of one that it can neither fetch nor find.
import { visits } from "./offline-copies.js";

export const OFFLINE = ["Vous êtes hors connexion", "Cette page n’a pas encore été ouverte sur cet appareil."];
export const STALLED = [
  "Le réseau ne répond pas",
  "Cette page n’a pas encore été ouverte sur cet appareil. Elle s’affichera d’elle-même dès qu’elle arrivera.",
];

const escaped = (text) => text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);

export async function notice([heading, explanation]) {
  const links = (await visits()).sort((a, b) => a.page.localeCompare(b.page)).map(
    ({ page, title }) => `<li><p><a href="${escaped(page)}">${escaped(title.split(" — ")[0])}</a>`,
  );
  const html = `<!DOCTYPE html><html lang="fr"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>${heading}</title>
<script>ononline = navigator.serviceWorker.onmessage = () => location.reload()</script>
<main style="max-width:32rem;margin:10vh auto;padding:0 1rem;font:1.1rem/1.5 Georgia,serif">
<h1 style="line-height:1.1">${heading}</h1><p>${explanation}</p>
<p><button style="font:inherit;padding:.5rem 1rem" onclick="location.reload()">Réessayer</button></p>
<p>Ces pages restent disponibles.</p><ul>${links.join("")}</ul></main>`;
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}
