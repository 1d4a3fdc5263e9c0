"""``make site TOPICS=file.py`` puts a teacher's file of topics in place of this one."""
