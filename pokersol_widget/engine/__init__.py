"""The rules: cards, hands, point tables, boards, deals and games."""
