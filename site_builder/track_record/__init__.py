"""How often each reviewer is right, by venues' decisions and by spot checks."""
