"""How the bots play Antares: the policy, the estimates behind it, and the evaluation."""
