class Main { int missingSemicolon }
