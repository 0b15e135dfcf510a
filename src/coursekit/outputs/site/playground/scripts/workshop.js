// What the first click loads. Python itself waits for the first run.
import { onChange } from "../../browser/storage.js";
import { LiveCell } from "./cell.js";
import { showOrphans } from "./orphans.js";
import { Python } from "./python.js";

window.openWorkshop = ({ cells, page, worker }) => {
  const python = new Python(worker);
  const live = [];
  for (const cell of cells) live.push(new LiveCell(cell, page, python, live));
  const editable = new Set(live.filter((cell) => cell.buttons).map((cell) => cell.key));
  onChange(() => {
    for (const cell of live) cell.readStorage();
    showOrphans(page, editable);
  });
  return live;
};
