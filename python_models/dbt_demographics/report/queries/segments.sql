-- At each precision, the lowest threshold that meets it, which is how a segment is cut.
with levels as (
    select segment, level, arg_min({'visitors': visitors, 'views': views}, threshold) as reach
    from demographics__reach
    inner join (select unnest($precisions) as level) on precision >= level
    group by segment, level
)

select * from demographics__segments
inner join (select segment, list(reach order by level) as reaches from levels group by segment) using (segment)
order by segment
