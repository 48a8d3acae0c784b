"""What several browser tests roll, and run in the page."""

FARKLE = "223346"


# Lets a test cut the page's socket as a dead network does: silently, with the server's end open.
KEEP_SOCKETS = """
  window.sockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(url) { super(url); sockets.push(this); }
    goSilent() { this.send = this.close = () => {}; this.onmessage = null; }
  };
"""
