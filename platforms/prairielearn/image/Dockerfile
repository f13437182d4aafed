# SPDX-License-Identifier: BSD-2-Clause
# It holds no key, solution or private check, so the image may be public.
FROM debian:12-slim
ADD kit.tar.gz /opt/
COPY grade-prairielearn /opt/kit/
