"""Events and dates in plain English, shared by the page, the terminal and the exports."""
