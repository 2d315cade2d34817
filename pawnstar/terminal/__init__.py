"""What people see at a terminal. Only this package imports rich."""
