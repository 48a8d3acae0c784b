// The Print button of a score sheet, or of a card of rules of thumb.

import { $ } from "../web/dom.js";

$("#print").addEventListener("click", () => print());
