"""How the bots play Delta Vector: the policy, the plots, and the evaluation. Worth is in hull."""
