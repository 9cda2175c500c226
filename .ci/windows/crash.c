/* Not a stack overflow, which ends a process with status 0 under Wine 8. */
int main(void) { return *(volatile int *)0; }
