"""What runs between requests: sockets, and the pacer for bots, timers and presence."""
