// Holding the screen on while a game moves. Browsers offer this only over HTTPS or on localhost.

const IDLE = 10 * 60_000; // without a move, after which a forgotten phone may sleep

let always = false;
let wanted = false;
/** @type {WakeLockSentinel | null} */
let lock = null;
let asking = false;
let idle = 0;
let lastMoves = "";

/** After any table has been shown.
 * @param {{ mover: string, moves: string }} table */
export function stayAwakeInPlay({ mover, moves }) {
  if (!mover) {
    lastMoves = "";
    want(false);
  } else if (moves !== lastMoves) {
    lastMoves = moves;
    clearTimeout(idle);
    idle = setTimeout(want, IDLE, false);
    want(true);
  }
}

export function stayAwake() {
  always = true;
  want(true);
}

/** @param {boolean} awake */
function want(awake) {
  wanted = awake || always;
  apply();
}

async function apply() {
  if (wanted && !asking && !document.hidden && (lock?.released ?? true)) {
    asking = true;
    lock = await navigator.wakeLock?.request("screen").catch(() => null); // as on a low battery
    asking = false;
  }
  if (!wanted) lock?.release();
}

// A hidden page loses its lock, and Safari grants one only after a touch.
document.addEventListener("visibilitychange", apply);
addEventListener("click", apply);
