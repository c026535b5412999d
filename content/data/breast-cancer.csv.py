"""Print the Wisconsin diagnostic data. scikit-learn has benign as 1; here malignant is 1."""

from sklearn.datasets import load_breast_cancer

cancer = load_breast_cancer()
print(*cancer.feature_names, "malignant", sep=",")
for row, benign in zip(cancer.data.tolist(), cancer.target.tolist(), strict=True):
    print(*row, 1 - benign, sep=",")
