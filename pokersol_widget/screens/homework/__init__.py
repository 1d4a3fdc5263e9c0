"""The pages of a homework: the students' own, sheets and a key to print, and feedback."""
