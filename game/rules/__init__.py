"""The rules that the games share: moving, shooting, deployment and objectives (G8-G17)."""
