"""How the bots play WarStrike: the policy, the estimates behind it, and the evaluation."""
