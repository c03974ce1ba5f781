"""The paper's equations on dense arrays, written apart from the package to check it."""

import numpy as np


def page_labels(views, onehot, cap):
    """Eq. 1. `views` is users by pages, and `onehot` is zero for a user who does not count."""
    sums = np.minimum(views, cap).T @ onehot
    return sums / sums.sum(1, keepdims=True).clip(min=1)


def distribution_grade(shares, prior):
    """Eq. 3."""
    lifts = shares / prior
    return np.sqrt(((lifts - lifts.mean(1, keepdims=True)) ** 2).mean(1)) / lifts.mean(1)


def entropy(classes):
    shares = np.unique(classes, return_counts=True)[1] / max(len(classes), 1)
    return -(shares * np.log2(shares)).sum()


def information_gain(has_term, classes):
    return entropy(classes) - sum(part.mean() * entropy(classes[part]) for part in (has_term, ~has_term))


def max_min(predictions, floor):
    scaled = np.maximum((predictions - predictions.min(0)) / (predictions.max(0) - predictions.min(0)), floor)
    return scaled / scaled.sum(1, keepdims=True)


def reduced_spaces(views, fill, k):
    """Eq. 5: R_u and R_p, without the first component."""
    filled = np.where(views > 0, views, fill)
    u, s, vt = np.linalg.svd(filled / filled.sum(1, keepdims=True), full_matrices=False)
    return u[:, 1 : k + 1] * np.sqrt(s[1 : k + 1]), vt[1 : k + 1].T * np.sqrt(s[1 : k + 1])


def neighbours(vectors, count):
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = unit @ unit.T
    np.fill_diagonal(cosines, -np.inf)
    return np.argsort(-cosines.round(9), axis=1, kind="stable")[:, :count]


def smooth_pages(original, by_readers, by_content, alpha0, alpha1, iterations):
    """Eq. 6 to 9. The neighbours are dictionaries from a page to its list."""
    current = original
    for _ in range(iterations):
        rows = []
        for page, own in enumerate(original):
            terms = [(alpha1 * alpha0, own)]
            for weight, near in ((alpha1 * (1 - alpha0), by_readers[page]), (1 - alpha1, by_content[page])):
                if len(near):
                    terms.append((weight, current[near].mean(0)))
            rows.append(sum(weight * value for weight, value in terms) / sum(weight for weight, _ in terms))
        current = np.array(rows)
    return current


def posteriors(seen, tendencies, average, prior):
    """Eq. 4, as a product."""
    products = np.array([prior * (tendencies[row] / average).prod(0) for row in seen])
    return products / products.sum(1, keepdims=True)


def smooth_users(original, near, beta, iterations):
    """Eq. 10 and 11."""
    current = original
    for _ in range(iterations):
        current = beta * original + (1 - beta) * current[near].mean(1)
    return current
