// On the input "3 / 4 1 2", a comment gives its line's count, and then values that it assigns.
#include <algorithm>
#include <cstdio>
#include <iostream>
#include <map>
#include <string>
#include <vector>
#define FOR(i, n) for (int i = 0; i < (n); i++)
#define FAST ios::sync_with_stdio(false); cin.tie(0);
#define say(x) cout << (x) << '\n'
using namespace std;

#define int long long
struct Point {
    int x, y;
    Point(int a, int b) : x{a}, y(b) {}  // 1 a=1 b=2
    bool operator<(const Point &other) const { return x < other.x; }  // 0
};
constexpr int twice(int n) { return 2 * n; }
long long memo[twice(5)];
int grid[3][3], stack[5], top;

long long fibonacci(int n) {  // 5 n=4,3,2,1,2
    if (n <= 2) return 1;  // 5
    return memo[n] = fibonacci(n - 1) + fibonacci(n - 2);  // 2 memo[3]=2 memo[4]=3
}

signed main() {
    FAST
    cout.tie(NULL);  // 1
    int n, sum = 0, unset[2], steps[2] = {1, -1};  // 1 sum=0
    cin >> n;  // 1 n=3
    vector<int> items(n);
    int of_variable_length[n];
    FOR(i, n) cin >> items[i];  // 3 i=0,1,2 items[0]=4 items[2]=2
    sort(items.begin(), items.end(), [&](int a, int b) {
        return a > b;
    });
    for (auto &item : items)  // 3 item=4,2,1
        if (item > 1)
            if (item > 9) sum = -1;  // 2
            else sum += item;  // 2 sum=4,6
    map<string, pair<int, int>> named = {{"a", {1, 2}}};
    for (auto [name, both] : named) grid[both.first][both.second] = 7;  // 1 name="a" grid[1][2]=7
    stack[top++] = steps[1];  // 1 stack[0]=-1
    switch (n) {
    case 2:
        sum = 0;  // 0
    case 3: {
        vector<bool> seen(2);
        seen[1] = true;  // 1 seen[1]=true
        break;
    }
    default: goto end;  // 0
    }
    do n--; while (n > 1);  // 2 n=2,1
    while (n--) unset[n] = Point(1, 2).y;  // 1 unset[0]=2
    for (int i = 0; i < 100000; i++) top = i;  // 100000 top=0,1,2,3,4,5,6,7,8,9,…,99990,99991,99992,99993,99994,99995,99996,99997,99998,99999
    say(fibonacci(4));  // 1 printed=3
end:
    cout << sum << endl;  // 1 printed=6
    std::printf("%lld\n", unset[0]);  // 1 printed=2
    exit(0);
    return 1;  // 0
}
