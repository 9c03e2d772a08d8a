/** What `cache` has for `key`, computed and stored the first time. `undefined` is remembered too. */
export function remember<K, V>(
  cache: { has(key: K): boolean; get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  compute: () => V,
): V {
  const known = cache.get(key);
  if (known !== undefined || cache.has(key)) return known as V;
  const value = compute();
  cache.set(key, value);
  return value;
}

/** As `remember`. While `compute` runs, the same question gets `meanwhile`, which is not kept if it throws. */
export function rememberRecursive<K extends object, V>(
  cache: Map<K, V> | WeakMap<K, V>,
  key: K,
  meanwhile: V,
  compute: () => V,
): V {
  return remember(cache, key, () => {
    cache.set(key, meanwhile);
    try {
      return compute();
    } finally {
      cache.delete(key);
    }
  });
}
