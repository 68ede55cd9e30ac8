"""The Python interface: each command as a function. `bootstrap` re-exports them."""
