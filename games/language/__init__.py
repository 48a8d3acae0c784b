"""Numbers, dates and sentences for a reader."""
