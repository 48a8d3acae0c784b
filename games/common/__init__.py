"""What every part needs: who is asking, what they may do, numbers, limits and refusals."""
