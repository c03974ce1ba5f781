select * from demographics__search
order by parameter, try_cast(value as double), value, attribute
