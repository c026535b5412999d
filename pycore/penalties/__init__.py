"""One class for each penalty: its value, its optimality conditions, and its own step."""
