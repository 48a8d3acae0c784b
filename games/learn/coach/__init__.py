"""One line after a real mistake. The page asks for it, so that no move waits for it."""
