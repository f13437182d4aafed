-- SPDX-License-Identifier: BSD-2-Clause
create table orders(id integer primary key, customer, amount, note);
insert into orders select value, value * 7919 % 5003, value * value % 997, printf('%.40c', 'x') from generate_series(1, 100000);
create index by_customer on orders(customer);
update orders set amount = amount + 1 where customer % 3 = 0;
select customer, sum(amount) from orders group by customer order by 2 desc, 1 limit 3;
pragma integrity_check;
