void release(char **);

double mean(int count, short values[count]) {
    double total = 0;
    for (int i = 0; i < count; i++) total += values[i];
    return count ? total / count : 0;
}

int scan(char *text) {
    __attribute__((cleanup(release))) char *cursor = text;
    switch (*cursor++) {
    case 'a' ... 'z': goto done;
    default: if (sizeof(int) == 1) return -1;
    }
done:
    return _Generic(text, char *: !text, default: 0);
}
