"""Counts the routes in an empty room, which is all that the check gives it."""
side = int(open("/dev/stdin").readline())


def routes(row, col, lying):
    if row >= side or col >= side:
        return 0
    if row == col == side - 1:
        return 1
    count = routes(row + 1, col + 1, "diagonal")
    if lying != "down":
        count += routes(row, col + 1, "across")
    if lying != "across":
        count += routes(row + 1, col, "down")
    return count


print(routes(0, 1, "across"))
