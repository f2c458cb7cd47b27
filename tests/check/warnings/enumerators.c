// flags: -Wswitch-enum
enum side { LEFT, RIGHT };
[[deprecated("use turn")]] void rotate(void);
void turn(void);

void choose(enum side side) {
    switch (side) { case LEFT: turn(); default: break; } // warning: the switch has no case for 'RIGHT'
    switch (side) { case LEFT: case RIGHT: default: break; }
    rotate(); // warning: 'rotate' is deprecated: use turn
}
