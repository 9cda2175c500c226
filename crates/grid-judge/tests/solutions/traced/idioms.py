"""On the input "3 / 4 1 2", a comment gives its line's count, and then values that it assigns."""
import sys
import threading

memo = {}


def fibonacci(n):  # 5 n=4,3,2,1,2
    if n <= 2: return 1  # 5
    memo[n] = fibonacci(n - 1) + fibonacci(n - 2)  # 2 memo[3]=2 memo[4]=3
    return memo[n]


def deep():
    global total
    print(fibonacci(4))  # 1 printed=3
    total += 1  # 1 total=7


class Point:
    def __init__(self, x):  # 1 x=5
        self.x = x  # 1 self.x=5


n = int(input())  # 1 n=3
items = sorted(map(int, sys.stdin.readline().split()), key=lambda item: -item)
grid = [[0] * n for _ in range(n)]
total = 0
for place, item in enumerate(items):  # 3 place=0,1,2 item=4,2,1
    if item > 9:  # 3
        total = -1  # 0
    elif item > 1:  # 3
        grid[place][n - 1] = item  # 2 grid[0][2]=4 grid[1][2]=2
        total += item  # 2 total=4,6
else:
    n, *rest = Point(5).x, "a"  # 1 n=5 rest=['a']
while (gap := n - 3) > 0:  # 2 gap=2,1
    n -= 1  # 2 n=4,3
for n in range(100000):  # 100000 n=0,1,2,3,4,5,6,7,8,9,…,99990,99991,99992,99993,99994,99995,99996,99997,99998,99999
    pass
thread = threading.Thread(target=deep)
thread.start()
thread.join()
if __name__ == "__main__":
    sys.stdout.write(f"{total}\n")  # 1 printed=7
    exit()
print("after")  # 0
