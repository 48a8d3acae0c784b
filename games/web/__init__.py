"""What every page needs: refusals, limits, fields and error pages."""
