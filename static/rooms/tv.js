// A room on a television, which only follows it.

import { Following } from "../live/following.js";
import { stayAwake } from "../table/awake.js";

new Following();
stayAwake();
