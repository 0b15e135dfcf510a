// What every page runs. Each part improves a page that already reads without it.
import { followReading } from "./bookmark.js";
import { addCopyButtons } from "./copy.js";
import { copyFormulasAsLatex } from "./formulas.js";
import { manageHistory } from "./history.js";
import { manageNavigation } from "./navigation.js";
import { keepOffline } from "./offline.js";
import { layOutOutputs } from "./outputs.js";
import { managePrinting } from "./printing.js";
import { trackProgress } from "./progress.js";
import { manageScrolling } from "./scrolling.js";
import { addSelfTests } from "./self-tests.js";
import { addTabs } from "./tabs.js";
import { manageTheme } from "./theme-switch.js";

manageTheme();
addTabs();
addCopyButtons();
layOutOutputs();
copyFormulasAsLatex();
addSelfTests();
trackProgress();
managePrinting();
manageNavigation();
manageScrolling();
// After all that builds the page, since it puts folds, tabs and focus back.
manageHistory();
followReading();
keepOffline();
