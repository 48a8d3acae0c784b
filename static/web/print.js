// A page's Print button.

import { $ } from "../web/dom.js";

$("#print").addEventListener("click", () => print());
