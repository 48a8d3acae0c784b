"""Score sheets for a spreadsheet."""
