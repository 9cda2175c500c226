int deeper(int depth) { return deeper(depth + 1) + 1; }

int main(void) { return deeper(0); }
