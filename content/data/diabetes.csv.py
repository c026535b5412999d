"""Print the diabetes data in its original units, with plain names for the blood measurements."""

from sklearn.datasets import load_diabetes

diabetes = load_diabetes(scaled=False)
print("age,sex,BMI,blood pressure,cholesterol,LDL,HDL,cholesterol/HDL,", end="")
print("log triglycerides,glucose,progression")
for row, target in zip(diabetes.data.tolist(), diabetes.target.tolist(), strict=True):
    print(*row, target, sep=",")
