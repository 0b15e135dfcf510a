// What every page runs. Each part improves a page that already reads without it.
import { addCopyButtons } from "./copy.js";
import { manageFolds } from "./folds.js";
import { copyFormulasAsLatex } from "./formulas.js";
import { manageNavigation } from "./navigation.js";
import { keepOffline } from "./offline.js";
import { trackProgress } from "./progress.js";
import { manageScrolling } from "./scrolling.js";
import { addSelfTests } from "./self-tests.js";
import { addTabs } from "./tabs.js";
import { manageTheme } from "./theme-switch.js";

manageTheme();
addTabs();
addCopyButtons();
copyFormulasAsLatex();
addSelfTests();
trackProgress();
manageFolds();
manageNavigation();
manageScrolling();
keepOffline();
