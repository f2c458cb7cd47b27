// flags: -std=c23 --embed-dir=include
#embed <bytes.bin> // expect: 65,66,255
#define TWO 1 + 1
#embed "include/bytes.bin" limit(TWO) prefix([) __suffix__(]) if_empty(no) // error: balanced
#embed "include/bytes.bin" limit(TWO) prefix(0,) __suffix__(,0) if_empty(no) // expect: 0, 65,66,0
#embed <bytes.bin> gnu::offset(2) // expect: 255
#embed <empty.bin> prefix(no) if_empty(none) // expect: none
#embed <bytes.bin> limit(0) if_empty(zero) // expect: zero
#if __has_embed(<bytes.bin>) == __STDC_EMBED_FOUND__ && __has_embed(<empty.bin>) == __STDC_EMBED_EMPTY__
#if !__has_embed(<absent.bin>) && !__has_embed(<bytes.bin> vendor::unknown(1))
queried // expect: queried
#endif
#endif
#embed <bytes.bin> limit(-1) // error: not negative
#embed <bytes.bin> limit(1) limit(1) // error: duplicate
#embed <bytes.bin> other // error: unknown #embed parameter
