// The kernels' work as a textbook gives it, on typed arrays: oracles for the tests.

/** One step of BPR on the triple (u, i, j). */
export function bprStep({ size, user, item, bias }, u, i, j, rate, regularisation) {
  const [pu, qi, qj] = [u * size, i * size, j * size];
  let margin = bias[i] - bias[j];
  for (let k = 0; k < size; k++) margin += user[pu + k] * (item[qi + k] - item[qj + k]);
  const slope = 1 / (1 + Math.exp(margin));
  bias[i] += rate * (slope - regularisation * bias[i]);
  bias[j] += rate * (-slope - regularisation * bias[j]);
  for (let k = 0; k < size; k++) {
    const p = user[pu + k];
    const liked = item[qi + k];
    const other = item[qj + k];
    user[pu + k] += rate * (slope * (liked - other) - regularisation * p);
    item[qi + k] += rate * (slope * p - regularisation * liked);
    item[qj + k] += rate * (-slope * p - regularisation * other);
  }
}

/** Overwrites the lower triangle of A with L, where LLᵀ = A. */
function cholesky(a, n) {
  for (let i = 0; i < n; i++) {
    for (let j = 0; j <= i; j++) {
      let sum = a[i * n + j];
      for (let k = 0; k < j; k++) sum -= a[i * n + k] * a[j * n + k];
      a[i * n + j] = i === j ? Math.sqrt(sum) : sum / a[j * n + j];
    }
  }
}

/** Half an iteration of ALS: for each row of targets, x = (Σ w·yyᵀ + λI)⁻¹(Σ w·target·y + λ·centre). */
export function ridgeRows(targets, fixed, n, regularisation, centre = new Float32Array(n), weights) {
  const solved = new Float32Array(targets.users * n);
  const a = new Float64Array(n * n);
  const x = new Float64Array(n);
  for (let row = 0; row < targets.users; row++) {
    a.fill(0);
    for (let i = 0; i < n; i++) {
      a[i * n + i] = regularisation;
      x[i] = regularisation * centre[i];
    }
    for (let entry = targets.offsets[row]; entry < targets.offsets[row + 1]; entry++) {
      const y = targets.item[entry] * n;
      const weight = weights ? weights[entry] : 1;
      for (let i = 0; i < n; i++) {
        const scaled = weight * fixed[y + i];
        x[i] += scaled * targets.value[entry];
        for (let j = 0; j <= i; j++) a[i * n + j] += scaled * fixed[y + j];
      }
    }
    cholesky(a, n);
    for (let i = 0; i < n; i++) {
      for (let k = 0; k < i; k++) x[i] -= a[i * n + k] * x[k];
      x[i] /= a[i * n + i];
    }
    for (let i = n - 1; i >= 0; i--) {
      for (let k = i + 1; k < n; k++) x[i] -= a[k * n + i] * x[k];
      x[i] /= a[i * n + i];
    }
    solved.set(x, row * n);
  }
  return solved;
}

/** Scores each user's unseen items, keeping the best `depth` by insertion. */
export function topProducts({ size, user, item, bias }, seen, depth) {
  const best = new Int32Array(seen.users * depth).fill(-1);
  const scores = new Float32Array(seen.users * depth).fill(-Infinity);
  for (let u = 0; u < seen.users; u++) {
    const first = u * depth;
    let nextSeen = seen.offsets[u];
    for (let i = 0; i < seen.items; i++) {
      if (nextSeen < seen.offsets[u + 1] && seen.item[nextSeen] === i) {
        nextSeen++;
        continue;
      }
      let score = bias[i];
      for (let k = 0; k < size; k++) score += user[u * size + k] * item[i * size + k];
      let at = first + depth - 1;
      if (score <= scores[at]) continue;
      for (; at > first && scores[at - 1] < score; at--) {
        scores[at] = scores[at - 1];
        best[at] = best[at - 1];
      }
      scores[at] = score;
      best[at] = i;
    }
  }
  return { depth, item: best, score: scores };
}

/** A⁻¹ = L⁻ᵀL⁻¹. */
export function inverse(matrix, n) {
  const a = Float64Array.from(matrix);
  cholesky(a, n);
  const upper = new Float64Array(n * n);
  for (let j = 0; j < n; j++) {
    for (let i = j; i < n; i++) {
      let sum = i === j ? 1 : 0;
      for (let k = j; k < i; k++) sum -= a[i * n + k] * upper[j * n + k];
      upper[j * n + i] = sum / a[i * n + i];
    }
  }
  for (let i = 0; i < n; i++) {
    for (let j = 0; j <= i; j++) {
      let sum = 0;
      for (let k = i; k < n; k++) sum += upper[i * n + k] * upper[j * n + k];
      a[i * n + j] = a[j * n + i] = sum;
    }
  }
  return a;
}

/** XᵀX + λI for a sparse matrix of ones. */
export function gram({ users, items, offsets, item }, regularisation) {
  const product = new Float32Array(items * items);
  for (let u = 0; u < users; u++) {
    const row = item.subarray(offsets[u], offsets[u + 1]);
    for (const i of row) for (const j of row) product[i * items + j]++;
  }
  for (let i = 0; i < items; i++) product[i * items + i] += regularisation;
  return product;
}
