"""The toolkit for showing things, which knows no feature: screens, blocks, boards, prose, pages and plots."""
