"""How the bots play Code Zero: the policy, the estimates behind it, and the evaluation."""
