name: A lookup finds each listed id once, and leaves out the unknown
probe: true
steps:
  - checkout.call: search_catalog
    with: { query: "${shop.query}" }
    save: { product: "$.products[0].id", variant: "$.products[0].variants[-1].id" }
  - &found
    checkout.call: lookup_catalog
    with: { ids: ["${variant}"] }
    expectOfOurs: { "$.products[0].id": "${product}" }
  - <<: *found
    with: { ids: ["${product}", "${variant}", "${product}"] }
  - <<: *found
    with: { ids: ["${product}", u1, u2, u3, u4, u5, u6, u7, u8, u9] }
  - checkout.call: get_product
    with: { id: "${variant}" }
    expectOfOurs: { $.product.id: "${product}" }
  # One more than the usual limit of a hundred.
  - checkout.call: lookup_catalog
    with:
      # biome-ignore format: one id a line would hide the steps
      ids:
        [u1, u2, u3, u4, u5, u6, u7, u8, u9, u10, u11, u12, u13, u14, u15, u16, u17, u18, u19, u20, u21, u22, u23,
         u24, u25, u26, u27, u28, u29, u30, u31, u32, u33, u34, u35, u36, u37, u38, u39, u40, u41, u42, u43, u44,
         u45, u46, u47, u48, u49, u50, u51, u52, u53, u54, u55, u56, u57, u58, u59, u60, u61, u62, u63, u64, u65,
         u66, u67, u68, u69, u70, u71, u72, u73, u74, u75, u76, u77, u78, u79, u80, u81, u82, u83, u84, u85, u86,
         u87, u88, u89, u90, u91, u92, u93, u94, u95, u96, u97, u98, u99, u100, u101]
    deliberate: true
    expectOfOurs: { $..code: request_too_large }
