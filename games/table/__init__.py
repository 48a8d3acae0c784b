"""One way to move, the bots and the timer, and what the table shows."""
