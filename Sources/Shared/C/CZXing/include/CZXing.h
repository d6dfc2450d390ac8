#ifdef __cplusplus
extern "C" {
#endif

// zxing-cpp has C++ headers only. Calls `found` with each product barcode's symbology identifier and content,
// and returns how many there are.
int magpie_read_barcodes(const unsigned char *grey, int width, int height,
                          void (*found)(const char *symbology, const unsigned char *content, int length));

#ifdef __cplusplus
}
#endif
