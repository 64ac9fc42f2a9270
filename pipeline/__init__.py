"""The outside world, and whatever joins the parts."""
